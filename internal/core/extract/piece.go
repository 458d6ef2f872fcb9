package extract

// A Piece is one part of a message.
type Piece struct {
	// Text is searched for links, unless Href is set: then it is that link's label.
	Text string
	// Href is a link that a platform or HTML has delimited. It is never trimmed.
	Href string
	// Argument says that someone typed Text on purpose. If it is one URL as a whole, it is then
	// taken as that URL even when it is broken, relative or of an unknown scheme.
	Argument bool
}
