package adapters

// A Diagnosis is one line of "urlbot doctor".
type Diagnosis struct {
	Subject string // what was tested: "Slack bot token"
	Detail  string // what was found; an error goes through [Scrub]
	Fix     string // how to mend it; empty if the test passed
}

// Failed reports whether there is something to mend.
func (d Diagnosis) Failed() bool { return d.Fix != "" }
