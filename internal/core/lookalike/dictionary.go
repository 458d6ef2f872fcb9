package lookalike

var dictionary = setOf(`discard amazonas amazonia`)
