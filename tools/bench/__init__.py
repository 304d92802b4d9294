"""Measures a release build against the project's speed and memory targets."""
