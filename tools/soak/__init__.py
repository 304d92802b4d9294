"""A soak test with fault injection: no acknowledged report may be lost, duplicated or changed."""
