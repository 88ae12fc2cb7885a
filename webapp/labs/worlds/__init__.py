"""The worlds lab, which counts and samples the ways that hidden cards could lie."""
