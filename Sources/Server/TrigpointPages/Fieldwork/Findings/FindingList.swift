import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointServices

/// Renders a photo's findings, worst first. Those that need attention are expanded to show their reason.
@HTMLBuilder
func findingList(_ findings: [Finding], in project: Project) -> HTML {
    let ranked = [Finding.Outcome.bad, .doubtful, .unknown, .good].flatMap { outcome in
        findings.filter { $0.outcome == outcome }
    }
    if !ranked.isEmpty {
        Tag.ul("finding-list", .aria("label", "Findings")) {
            for finding in ranked {
                Tag.li(.data("outcome", finding.outcome.description)) {
                    Tag.details(.open(finding.outcome.needsAttention)) {
                        Tag.summary {
                            Tag.span("finding-sign", .role("img"), .aria("label", finding.outcome.description)) {
                                finding.outcome.symbol
                            }
                            finding.summary
                        }
                        Tag.small {
                            finding.reason
                            if let other = finding.reportID {
                                " "
                                Tag.a(.href(Pages.report.url(project, Argument(.report, other)))) { "See it" }
                            }
                        }
                    }
                }
            }
        }
    }
}
