package adapters

import (
	"bytes"
	"errors"
	"net/http"
	"strconv"
	"time"
)

// MaxBody is the most that one HTTP body or socket frame may hold, in bytes.
const MaxBody = 1 << 20

const maxSignatureAge = 5 * time.Minute

// ReadSigned returns a webhook's body if it is within MaxBody, its timestamp (in Unix seconds)
// is within five minutes of now, and verify accepts its signature. Otherwise it has answered the
// request, with 413, 401 or 400.
func ReadSigned(w http.ResponseWriter, r *http.Request, timestamp string, verify func(body []byte) bool) (body []byte, ok bool) {
	// A stranger's Content-Length must not reserve much memory.
	buf := bytes.NewBuffer(make([]byte, 0, min(max(r.ContentLength, 0), 16<<10)+bytes.MinRead))
	_, err := buf.ReadFrom(http.MaxBytesReader(w, r.Body, MaxBody))
	_, tooLarge := errors.AsType[*http.MaxBytesError](err)
	switch {
	case tooLarge:
		http.Error(w, "the body is over the limit of 1 MiB", http.StatusRequestEntityTooLarge)
	case err != nil:
		http.Error(w, "the body was cut short", http.StatusBadRequest)
	case !fresh(timestamp):
		http.Error(w, "the timestamp is missing, or over five minutes from now", http.StatusUnauthorized)
	case !verify(buf.Bytes()):
		http.Error(w, "the signature is wrong", http.StatusUnauthorized)
	default:
		return buf.Bytes(), true
	}
	return nil, false
}

func fresh(timestamp string) bool {
	seconds, err := strconv.ParseInt(timestamp, 10, 64)
	return err == nil && time.Since(time.Unix(seconds, 0)).Abs() <= maxSignatureAge
}
