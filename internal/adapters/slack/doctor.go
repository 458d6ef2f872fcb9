package slack

import (
	"context"
	"fmt"
	"slices"
	"strings"

	slackapi "github.com/slack-go/slack"

	"example.com/urlbot/internal/adapters"
	"example.com/urlbot/internal/config"
)

// Doctor tests the tokens and scopes. Without credentials it returns nothing.
func Doctor(ctx context.Context, cfg *config.Config, creds config.Credentials) []adapters.Diagnosis {
	client := adapters.NewClient()
	defer client.CloseIdleConnections()
	api := newAPI(cfg, creds, client)

	var found []adapters.Diagnosis
	if err := checkPairs(creds); err != nil {
		found = append(found, adapters.Diagnosis{Subject: "Slack credentials", Detail: "incomplete", Fix: err.Error()})
	}
	if creds.SlackBotToken.IsSet() {
		found = append(found, testBotToken(ctx, api, cfg.Slack.Teams)...)
	}
	if creds.SlackAppToken.IsSet() {
		d := adapters.Diagnosis{Subject: "Slack app token", Detail: "Socket Mode can connect"}
		if _, _, err := api.StartSocketModeContext(ctx); err != nil {
			d = failedCall(d.Subject, err, appTokenFix+", and turn on Socket Mode")
		}
		found = append(found, d)
	}
	if creds.SlackSigningSecret.IsSet() {
		d := adapters.Diagnosis{Subject: "Slack signing secret", Detail: "set; Slack tests it when it verifies the request URL"}
		if secret := creds.SlackSigningSecret.Reveal(); strings.HasPrefix(secret, "xox") || strings.HasPrefix(secret, "xapp-") {
			d.Detail, d.Fix = "it is a token", "set SLACK_SIGNING_SECRET to the Signing Secret under Basic Information"
		}
		found = append(found, d)
	}
	return found
}

func testBotToken(ctx context.Context, api *slackapi.Client, teams []string) []adapters.Diagnosis {
	const subject = "Slack bot token"
	who, err := api.AuthTestContext(ctx)
	if err != nil {
		return []adapters.Diagnosis{failedCall(subject, err, botTokenFix)}
	}
	found := []adapters.Diagnosis{
		{Subject: subject, Detail: fmt.Sprintf("%q in the workspace %q (%s)", who.User, who.Team, who.TeamID)},
		testScopes(who.Header.Get("X-OAuth-Scopes")),
	}
	if !(access{teams: teams}).allows(asker{home: who.TeamID, enterprise: who.EnterpriseID}) {
		found = append(found, adapters.Diagnosis{
			Subject: "Slack teams", Detail: "the app's own workspace is not allowed",
			Fix: fmt.Sprintf("add %q to slack.teams", who.TeamID),
		})
	}
	return found
}

func testScopes(header string) adapters.Diagnosis {
	d := adapters.Diagnosis{Subject: "Slack scopes", Detail: "all that urlbot needs"}
	if header == "" {
		d.Detail = "not tested: Slack did not list them"
		return d
	}
	granted := strings.Fields(strings.ReplaceAll(header, ",", " "))
	var missing []string
	for _, scope := range scopes {
		if !slices.Contains(granted, scope.Name) {
			missing = append(missing, fmt.Sprintf("%s (for %s)", scope.Name, scope.For))
		}
	}
	if len(missing) > 0 {
		d.Detail = "missing " + strings.Join(missing, ", ")
		d.Fix = "add them under OAuth & Permissions, Bot Token Scopes, and reinstall the app"
	}
	if len(missing) == 1 && !slices.Contains(granted, filesScope) { // all else works without it
		d.Detail, d.Fix = "all but "+missing[0]+": to allow that, add it under OAuth & Permissions and reinstall the app", ""
	}
	return d
}

func failedCall(subject string, err error, tokenFix string) adapters.Diagnosis {
	if code := errorCode(err); code != "" {
		return adapters.Diagnosis{Subject: subject, Detail: "refused: " + adapters.Scrub(err), Fix: tokenFix}
	}
	return adapters.Diagnosis{
		Subject: subject, Detail: "no answer from Slack: " + adapters.Scrub(err),
		Fix: "check slack.api_url, the firewall and HTTPS_PROXY, and try again",
	}
}
