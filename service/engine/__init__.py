"""Elasticsearch and OpenSearch: connecting, searching and analysing."""
