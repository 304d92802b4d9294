import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointServices

/// Renders the findings of a photo or a path, worst first. Those that need attention are expanded to show their reason.
@HTMLBuilder
func findingList(_ findings: [Finding], in project: Project) -> HTML {
    if !findings.isEmpty {
        Tag.ul("finding-list", .aria("label", localized("Findings"))) {
            for finding in findings.worstFirst {
                Tag.li(.data("outcome", finding.outcome.description)) {
                    Tag.details(.open(finding.outcome.needsAttention)) {
                        Tag.summary {
                            finding.outcome.sign
                            finding.summary
                        }
                        Tag.small {
                            finding.reason
                            if let other = finding.reportID {
                                " "
                                Tag.a(.href(Pages.report.url(project, Argument(.report, other)))) {
                                    localized("See it")
                                }
                            }
                        }
                    }
                }
            }
        }
    }
}

extension Finding.Outcome {
    var sign: HTML { Tag.span("finding-sign", .role("img"), .aria("label", spokenName)) { symbol } }

    private var spokenName: String {
        switch self {
        case .good: localized("good")
        case .doubtful: localized("doubtful")
        case .bad: localized("bad")
        default: localized("unknown")
        }
    }
}
