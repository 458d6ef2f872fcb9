package rules

// All lists the rules. Findings of one severity are shown in this order.
var All = []*Rule{
	userinfoTrick,
	parserDisagreement,
	labelMismatch,
	disguisedIP,
	dangerousScheme,

	secret,
	unknownScheme,
	badHost,
	destinationUnknown,
	unconfirmedHop,
	controlCharacter,
	invisibleCharacter,
	doubleEncoding,
	badEscape,
	truncated,
	notUTF8,

	expiry,
	embeddedURL,
	personalData,
	privateAddress,
	plusAsSpace,
	encodedDelimiter,
	needlessEscape,
	dotSegments,
	tracking,
	fragment,
}
