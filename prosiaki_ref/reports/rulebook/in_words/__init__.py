"""The formal part of a ruleset in English or Polish, from its checked trees."""
