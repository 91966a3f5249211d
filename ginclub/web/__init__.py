"""What every page shares: middleware, forms, slots and error pages."""
