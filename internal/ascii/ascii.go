// Package ascii classes bytes and walks over runs of them.
package ascii

import "unicode/utf8"

// IsDigit reports whether c is 0 to 9.
func IsDigit(c byte) bool { return c-'0' < 10 }

// IsLower reports whether c is a to z.
func IsLower(c byte) bool { return c-'a' < 26 }

// IsUpper reports whether c is A to Z.
func IsUpper(c byte) bool { return c-'A' < 26 }

// IsLetter reports whether c is a letter of either case.
func IsLetter(c byte) bool { return IsLower(c | 0x20) }

// IsAlnum reports whether c is a letter or a digit.
func IsAlnum(c byte) bool { return IsLetter(c) || IsDigit(c) }

// IsHex reports whether c is a hex digit of either case.
func IsHex(c byte) bool { return IsDigit(c) || (c|0x20)-'a' < 6 }

// Only reports whether s is all ASCII.
func Only(s string) bool { return All(s, func(c byte) bool { return c < utf8.RuneSelf }) }

// All reports whether every byte of s is in a class.
func All(s string, in func(byte) bool) bool { return Skip(s, 0, in) == len(s) }

// Skip returns the end of the run of bytes that starts at i.
func Skip(s string, i int, in func(byte) bool) int {
	for i < len(s) && in(s[i]) {
		i++
	}
	return i
}

// SkipBack returns the start, not before floor, of the run of bytes that ends at i.
func SkipBack(s string, floor, i int, in func(byte) bool) int {
	for i > floor && in(s[i-1]) {
		i--
	}
	return i
}
