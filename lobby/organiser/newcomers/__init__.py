"""From a spreadsheet to new members: `tables`, `reading`, `checking`, then `adding`."""
