package weburl

// A Span is a range of bytes.
type Span struct{ Start, End int }

// Between returns the span from start up to end.
func Between(start, end int) Span { return Span{start, end} }

// Of returns the bytes of text that s covers.
func (s Span) Of(text string) string { return text[s.Start:s.End] }

// Len returns the number of bytes that s covers.
func (s Span) Len() int { return s.End - s.Start }

// Shift returns s, n bytes further on.
func (s Span) Shift(n int) Span { return Span{s.Start + n, s.End + n} }

// Contains reports whether all of other is in s.
func (s Span) Contains(other Span) bool { return s.Start <= other.Start && other.End <= s.End }

// Overlaps reports whether a byte is in both spans.
func (s Span) Overlaps(other Span) bool { return s.Within(other).Len() > 0 }

// Within returns the part of s that is in other.
func (s Span) Within(other Span) Span {
	start := min(max(s.Start, other.Start), other.End)
	return Span{start, max(start, min(s.End, other.End))}
}
