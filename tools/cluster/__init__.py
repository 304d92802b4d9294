"""Starts a temporary PostgreSQL and SeaweedFS (S3) on loopback, for tests, benchmarks and the soak."""
