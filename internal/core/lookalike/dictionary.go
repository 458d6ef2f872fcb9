package lookalike

import "strings"

// dictionary holds everyday words and names that happen to be near a brand's, or to contain it.
var dictionary = setOf(`
	allegra altruist amazon amazonas amazonia amazonian amazone amazing annex applied atwitter
	automobile barclay capitaline capitalize capitoline chanel debark debunk delivery discard discern
	disco discordance discordant discordia discordian discount discourse discover easter entrust ester expedite
	finance fitter fritter galena goggle horton indirect interact intro intrust nitrogen inuit ledge leger litter
	lodger mercury monsoon morton papal patron payday phoneme photon postal revolt revolution
	revolutionary rodgers roger rover rower shopping signpost skill spotty stream stride strife strike
	strip strive surpass switch telegram telegraph tender tinker titter tremor trevor truest truism
	trust twister twitched twitcher twitches twitching twitchy twitter venom vented vip workaday`)

func isDictionaryWord(text string) bool {
	return dictionary()[text] || dictionary()[strings.TrimSuffix(text, "s")]
}
