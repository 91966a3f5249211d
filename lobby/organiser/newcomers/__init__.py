"""From a spreadsheet to new members: `tables`, `columns`, `checking`, then `adding`."""
