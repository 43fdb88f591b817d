"""Files in, an age-ordered corpus out.

`readers` parse the files, `children` settles whose each transcript is, and `packing` makes arrays
of the speech; `loading` calls those three. `selection` then picks speakers and ages from the
`corpus`, and `stream` turns that, with any `background`, into the `speech` that a learner hears.
`sounds` pronounces it, and `probes` are the questions put to the learner.
"""
