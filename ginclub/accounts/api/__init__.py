"""The account in the API, and the tokens that open it."""
