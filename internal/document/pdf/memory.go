package pdf

import "github.com/tetratelabs/wazero/experimental"

// usualMemory is enough for most files.
const usualMemory = 32 << 20

// memory is that of one sandbox. Unlike wazero's own it moves at most once,
// so growing leaves little garbage, and it remembers having been too small.
type memory struct {
	bytes   []byte
	refused bool
}

func (m *memory) Allocate(_, _ uint64) experimental.LinearMemory {
	m.bytes = make([]byte, 0, usualMemory)
	return m
}

func (m *memory) Reallocate(size uint64) []byte {
	if size > maxMemory {
		m.refused = true
		return nil
	}
	if size > uint64(cap(m.bytes)) {
		m.bytes = append(make([]byte, 0, maxMemory), m.bytes...)
	}
	m.bytes = m.bytes[:size]
	return m.bytes
}

// Free leaves the work to the garbage collector.
func (*memory) Free() {}
