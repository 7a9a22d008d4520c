"""Named as a package, so that it is found ahead of the `packaging` library."""
