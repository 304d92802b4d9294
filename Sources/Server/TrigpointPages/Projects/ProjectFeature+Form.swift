import HTML
import TrigpointAPI
import TrigpointCommon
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
        return ProjectFeature.all.reduce(into: [:]) { $0[$1.description] = self[$1.controlName] == "true" }
    }

    /// Renders the switches of the features that the project has, or of those that it lacks, by purpose.
    @HTMLBuilder func featureControls(inUse: Bool, in project: Project, canHideFaces: Bool) -> HTML {
        if inUse { Tag.input(.type("hidden"), .name(Self.marker), .value("true")) }
        for group in FeatureGroup.all {
            if case let features = group.features.filter({ project.has($0.feature) == inUse }), !features.isEmpty {
                Tag.fieldset("choices features") {
                    Tag.legend { Tag.h2 { group.purpose } }
                    for (feature, name, summary) in features {
                        featureSwitch(feature, name, summary, lacksModels: feature == .hideFaces && !canHideFaces)
                    }
                }
            }
        }
    }

    private func featureSwitch(_ feature: ProjectFeature, _ name: String, _ summary: String, lacksModels: Bool) -> HTML
    {
        Tag.label("choice") {
            Tag.input(
                .type("checkbox"), .name(feature.controlName), .value("true"),
                .checked(self[feature.controlName] == "true"))
            Tag.strong { name }
            Tag.small { summary }
            if lacksModels {
                Tag.small {
                    Tag.strong {
                        localized(
                            "This server has no models for that yet, so a reviewer must check each photo. An admin can add them."
                        )
                    }
                }
            }
        }
    }
}
