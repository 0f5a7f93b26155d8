"""Games on the reference engine alone: rare tables, random play, search and shrinking."""
