package lines

import "runtime/debug"

// A PanicError stands for a panic, without its value: that could quote the input.
type PanicError struct{ Stack []byte }

func (PanicError) Error() string { return "internal error; please report it" }

// Guard calls f, and turns a panic into a [PanicError].
func Guard(f func() error) (err error) {
	defer func() {
		if recover() != nil {
			err = PanicError{Stack: debug.Stack()}
		}
	}()
	return f()
}
