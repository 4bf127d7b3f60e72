"""Has a throw happened, and is its reading sure?"""
