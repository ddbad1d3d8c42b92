"""The local stack: installs OpenSearch and Redis, and runs them beside the API and the workers."""
