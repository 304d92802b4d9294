"""PostgreSQL and SeaweedFS on loopback, for as long as a test, a benchmark or a fault run needs them."""
