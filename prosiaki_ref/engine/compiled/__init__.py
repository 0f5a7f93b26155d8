"""The interpreter's results, many times sooner: a ruleset as generated Python source. It adds no meaning."""
