package weburl

import (
	"slices"
	"strings"
)

// IsSpecial reports whether browsers give the scheme its own syntax: a host is a name or an
// address, and a backslash is a slash.
func IsSpecial(scheme string) bool { return defaultPort(scheme) != 0 || scheme == "file" }

func defaultPort(scheme string) int {
	switch scheme {
	case "https", "wss":
		return 443
	case "http", "ws":
		return 80
	case "ftp":
		return 21
	default:
		return 0
	}
}

// KnownSchemes lists schemes that people use, the commonest first.
var KnownSchemes = strings.Fields(`
	https http ftp file mailto ws wss ftps sftp ssh git tel sms urn data javascript blob about
	postgres postgresql mysql mariadb mongodb redis rediss valkey valkeys amqp amqps mqtt mqtts kafka nats
	sqlserver mssql oracle sqlite sqlite3 jdbc odbc r2dbc cassandra clickhouse cockroachdb couchbase couchbases
	snowflake neo4j bolt memcached elasticsearch influxdb presto trino hive db2 duckdb libsql prisma pulsar stomp
	s3 s3a s3n gs gcs az abfs abfss wasb wasbs adl hdfs dbfs oss oci docker arn sb
	svn hg bzr cvs rsync scp smb cifs nfs afp dav davs webdav tftp telnet vnc rdp
	ldap ldaps imap imaps pop pop3 pop3s smtp smtps nntp news irc ircs xmpp matrix sip sips stun stuns turn turns
	rtsp rtsps rtmp rtmps srt mms tcp udp tls ssl unix grpc grpcs dns ntp snmp coap coaps socks socks4 socks5 socks5h
	gopher gemini finger ipfs ipns magnet bitcoin ethereum did doi geo tag cid mid feed webcal callto facetime fax
	otpauth otpauth-migration pkg npm jar classpath view-source vbscript intent android-app market itms itms-apps itms-services
	chrome chrome-extension moz-extension edge vscode vscode-insiders jetbrains obsidian notion figma
	slack discord zoommtg zoomus msteams skype tg whatsapp signal viber spotify steam`)

// KnownScheme reports whether people use a lower-case scheme. One built from others, such as
// "git+ssh" or "postgresql+psycopg", is known by its first part.
func KnownScheme(scheme string) bool {
	first, _, _ := strings.Cut(scheme, "+")
	return slices.Contains(KnownSchemes, first)
}
