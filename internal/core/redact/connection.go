package redact

import "example.com/urlbot/internal/core/dsn"

// Connection is [dsn.Connection].
type Connection = dsn.Connection
