"""Works out which house rule an engine plays. The check under that rule then gives the verdict."""
