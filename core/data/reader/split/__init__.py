"""Stage 2: text files, workbooks and statistical files to a `Grid` of text cells."""
