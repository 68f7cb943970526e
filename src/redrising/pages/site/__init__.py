"""Every page but the live table and the score pad."""
