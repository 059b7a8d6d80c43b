"""What any program needs: errors, wording, HTML, reports, files, progress, cancelling. None of it knows Ludo."""
