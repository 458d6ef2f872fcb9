package document

import (
	"errors"

	"example.com/urlbot/internal/core/weburl"
	"example.com/urlbot/internal/document/qr"
)

var errNoCode = errors.New("urlbot reads QR codes, not the text in pictures, and found no code")

// decoding holds a token for each picture that is in memory, whoever asked for it.
var decoding = make(chan struct{}, 2)

// picture reads the QR codes. Only a picture that was handed over by itself is expected to have one.
func (r *reader) picture(at place, data []byte) error {
	select {
	case decoding <- struct{}{}:
		defer func() { <-decoding }()
	case <-r.ctx.Done():
		return r.ctx.Err()
	}
	codes, err := qr.Read(r.ctx, data)
	if r.codes(at, codes); err == nil && len(codes) == 0 && at.depth == 1 {
		return errNoCode
	}
	return err
}

func (r *reader) codes(at place, codes []string) {
	for _, text := range codes {
		r.add(at.in("QR code"), Piece{Text: weburl.EscapeInvalid(text), Argument: true})
	}
}
