## The page that plays by itself

web-needs-scripts = This page needs JavaScript to play.
