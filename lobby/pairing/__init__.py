"""Keep me playing: the club deals matches to those who have said how many they like."""
