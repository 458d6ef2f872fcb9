package adapters

import (
	"encoding/json"
	"errors"
)

// Decode reads a platform's JSON, and skips any field whose type is not the expected one:
// platforms add and change fields often, and the rest of the payload is still worth an answer.
func Decode(data []byte, into any) error {
	err := json.Unmarshal(data, into)
	if _, skipped := errors.AsType[*json.UnmarshalTypeError](err); skipped {
		return nil
	}
	return err
}
