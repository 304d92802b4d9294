import HTML
import TrigpointServices

func factList(_ facts: [Fact?]) -> HTML {
    Tag.dl("facts") {
        for fact in facts.compactMap(\.self) {
            Tag.div {
                Tag.dt { fact.label }
                Tag.dd {
                    if fact.links.isEmpty { fact.value }
                    for (index, link) in fact.links.enumerated() {
                        if index > 0 { ", " }
                        Tag.a(.href(link.url), .title(link.title), .rel(link.relation)) { link.text }
                    }
                    if let source = fact.source { Tag.small { source } }
                }
            }
        }
    }
}
