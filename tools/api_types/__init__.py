"""Generates the TypeScript types of the API from the server's OpenAPI document."""
