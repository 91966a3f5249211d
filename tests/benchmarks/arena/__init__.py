"""Club players against each other and against baselines, under the club's rules."""
