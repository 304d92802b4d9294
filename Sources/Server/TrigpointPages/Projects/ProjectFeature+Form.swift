import HTML
import TrigpointAPI
import TrigpointServices

extension ProjectFeature {
    fileprivate var controlName: String { "features.\(self)" }
}

extension Project {
    var featureValues: [String: String] { settings.features.reduce(into: [:]) { $0[$1.controlName] = "true" } }
}

extension Form {
    /// A hidden input that shows that the form has the feature checkboxes. Browsers do not submit unticked boxes, so
    /// without it a form with none ticked would look like a form that has none.
    private static let marker = "has_features"

    var featureSwitches: [String: Bool]? {
        guard values[Self.marker] != nil else { return nil }
        return ProjectFeature.all.reduce(into: [:]) {
            $0[$1.feature.description] = self[$1.feature.controlName] == "true"
        }
    }

    func featureControls(canHideFaces: Bool) -> HTML {
        Tag.fieldset("choices features") {
            Tag.legend { Tag.h2 { "Features" } }
            Tag.input(.type("hidden"), .name(Self.marker), .value("true"))
            for (feature, name, summary) in ProjectFeature.all {
                Tag.label("choice") {
                    Tag.input(
                        .type("checkbox"), .name(feature.controlName), .value("true"),
                        .checked(self[feature.controlName] == "true"))
                    Tag.strong { name }
                    Tag.small { summary }
                    if feature == .hideFaces, !canHideFaces {
                        Tag.small {
                            Tag.strong {
                                "This server has no models for that yet, so a reviewer must check each photo. An admin can add them."
                            }
                        }
                    }
                }
            }
        }
    }
}
