import HTML
import TrigpointCommon

/// Renders the list of a page's keys, with the switch that turns them off. `web/console/single-keys.ts` opens it.
func keysDialog(_ keys: [(key: String, effect: String)], note: String) -> HTML {
    Tag.dialog("panel", .id("work-keys"), .aria("label", localized("Keys"))) {
        Tag.form("form", .method("dialog")) {
            Tag.h2 { localized("Keys") }
            Tag.dl("key-list") {
                for (key, effect) in keys {
                    Tag.dt { Tag.kbd { key } }
                    Tag.dd { effect }
                }
            }
            Tag.p("muted") { note }
            Tag.label("check") {
                Tag.input(.type("checkbox"), .checked())
                localized("Use single keys on this page")
            }
            Tag.div("actions") { Tag.button("button", .autofocus()) { localized("Close") } }
        }
    }
}
