package lookalike

import "strings"

// dictionary holds everyday words and names that happen to be near a brand's, or to contain it.
var dictionary = setOf(`
	allegra altruist amazing amazon amazonas amazone amazonia amazonian annex applied atwitter
	automobile barclay capitaline capitalize capitoline chanel cloud debark debunk delivery discard
	discern disco discordance discordant discordia discordian discount discourse discover easter
	entrust ester expedite finance finder fitter fritter galena goggle googler googly horton
	indirect interact intro intrust inuit ledge leger litter lodger mail mercury monsoon morton
	nitrogen papal password patron payday phoneme photon postal revolt revolution revolutionary
	rodgers roger rover rower shopping signpost skill space spotty stack stream stride strife strike
	strip strive surpass switch telegram telegraph tender tinker titter tremor tresor trevor truest
	truism trust twister twitched twitcher twitches twitching twitchy twitter venom vented vip
	workaday youtuber`)

func isDictionaryWord(text string) bool {
	return dictionary()[text] || dictionary()[strings.TrimSuffix(text, "s")]
}
