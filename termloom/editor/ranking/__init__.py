"""From texts to shortlists of concepts, and from the evidence on those to probabilities."""
