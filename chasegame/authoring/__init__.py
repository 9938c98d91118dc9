"""The scenario author's tools."""
