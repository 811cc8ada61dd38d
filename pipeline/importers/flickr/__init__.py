"""Flickr's photos, by each route: an account export, the API and the YFCC100M data set."""
