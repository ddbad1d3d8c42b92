"""From a request to its topics: what the API's routes, the CLI and the workers all call."""
