import HTML
import TrigpointCommon

/// Renders a player. A browser plays the first of the sources that it can.
func videoPlayer(_ sources: [String], poster: String, width: Int, height: Int, label: String) -> HTML {
    Tag.div("video-player") {
        Tag.video(
            .controls(), .playsInline(), .preload("none"), .poster(poster), .width(width), .height(height),
            .aria("label", label)
        ) {
            for source in sources { Tag.source(.src(source)) }
        }
        Tag.p("muted", .role("status"), .hidden()) {
            localized("A copy that plays in every browser is not ready yet. Reload this page in a few minutes.")
        }
    }
}

/// Marks a poster in a grid as a video.
func videoBadge(seconds: Double) -> HTML {
    Tag.span("badge video-badge", .role("img"), .aria("label", localized("Video, \(seconds.asMinutesAndSeconds)"))) {
        seconds.asMinutesAndSeconds
    }
}
