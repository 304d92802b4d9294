"""Every GET route and page, with its filters. Tests/Browser/test_sweep.py fails when a route has no row."""

from .row import Role, ask, may_grow

ANYONE, SIGNED_IN, MEMBER, OWNER = Role

BOXES = ["bbox={world}", "bbox={city}", "bbox={street}", "bbox={town}", "bbox={sea}"]
STATUSES = ["status=rejected", "open=true"]
OTHER_FILTERS = [
    *["q=furniture", "q=nowhere", "author=contributor", "field.kind=hazardous", "field.kind=nothing", "form=report"],
    *["from={more_months_ago}&to={months_ago}", "created_to={months_ago}T00:00:00Z", "located=false", "task={task}"],
]
FILTERS = ["", *BOXES, *STATUSES, *OTHER_FILTERS]
MAPS = ["bbox={world}&zoom=2", "bbox={city}&zoom=12"]
MAPS += [f"bbox={{city}}&zoom=12&{status}" for status in STATUSES]
STREET = "bbox={street}&zoom=16"
FILTERED_MAPS = [f"bbox={{city}}&zoom=12&{query}" for query in OTHER_FILTERS]
SELECTION = ["reports={report},{other_report}"]
# Open311's default of 1,000 would not fill a page of the smaller store.
OPEN311_REQUESTS = [
    f"page_size=50&{query}".rstrip("&")
    for query in [
        *["", "page=3", "status=open", "service_code=report", "end_date={months_ago}"],
        "service_request_id={report},{other_report}",
        *["updated_after={last_week}", "updated_after={now}", "updated_before={more_months_ago}"],
    ]
]
OGC_ITEMS = ["", *BOXES, "status=rejected", "datetime={more_months_ago}/{months_ago}"]
OGC_ITEMS += ["bbox={city}&datetime=../{months_ago}"]


def _of_selection(*formats: str) -> list[str]:
    return [f"format={name}&{SELECTION[0]}" for name in formats]


SERVER = [
    *ask(ANYONE, "/", "/healthz", "/api", "/app/", "/app/service-worker.js", "/assets/console.css", "/trust"),
    *ask(ANYONE, "/api/v1/about", "/api/v1/openapi.json", "/api/v1/presets", "/api/v1/evidence-key"),
    *ask(ANYONE, "/api/v1/time", "/verify", "/verify/trigpoint-verifier.html"),
    *ask(ANYONE, "/api/v1/projects"),
    *ask(SIGNED_IN, "/api/v1/orbits"),
    *ask(
        ANYONE, "/api/v1/map/layers", "/api/v1/map/6/32/21.png", "{api}/map-layers", "{api}/map-layers/{layer}/6/32/21"
    ),
    *ask(SIGNED_IN, "{api}/offline-map", by=["", "bbox={street}"]),
    *ask(OWNER, "{api}/offered-layers", "{page}/map-settings", "/api/v1/layers", "/layers", "/layers/{layer}"),
    *ask(OWNER, "/add-layer", "/add-layer-file"),
    *ask(ANYONE, "/api/v1/towns", by=["q=Amst", "{here}", "bbox={city}"]),
    # This server has no authority of its own, no tiles and no geocoder, and has been set up.
    *ask(ANYONE, "/trust/trigpoint.crt", "/tiles/0/0/0", status=404),
    *ask(SIGNED_IN, "{api}/addresses", by=["q=Market"], status=409),
    *ask(ANYONE, "/set-up/{share}", status=410),
    *ask(OWNER, "/metrics", "/jobs", "/api/v1/failed-jobs", "/sky-map", "/import-project"),
    *ask(OWNER, "/storage", "/storage/bench", "/api/v1/storage", "{api}/storage"),
]
ACCOUNTS = [
    *ask(ANYONE, "/sign-in", "/forgot-password", "/reset/{reset}", "/join/{invitation}", "/confirm/{share}"),
    *ask(SIGNED_IN, "/account", "/account/profile", "/account/delete", "/inbox", "/new-project"),
    *ask(SIGNED_IN, "/api/v1/session", "/api/v1/tokens", "/api/v1/notifications", "/api/v1/deleted-projects"),
    *ask(SIGNED_IN, "/api/v1/account/profile", "/api/v1/account/picture", "/api/v1/account/deletion"),
    *ask(SIGNED_IN, "/api/v1/account/notification-channels", "/api/v1/running-changes", "/running-changes"),
    *ask(OWNER, "/users", "/api/v1/users", "/users/contributor", "/users/contributor/erase"),
    *ask(OWNER, "{page}/erase-person", by=["user=contributor"]),
    *ask(ANYONE, "{api}/people/contributor", "{api}/people/contributor/picture", "{page}/people/contributor"),
]
PROJECTS = [
    *ask(ANYONE, "{api}", "{api}/forms", "{page}/join"),
    *ask(SIGNED_IN, "{api}/forms/report/empty-report"),
    *ask(ANYONE, "{api}/nickname", by=["name=person7"]),
    *ask(MEMBER, "{page}/phones", "{page}/public-map"),
    *ask(OWNER, "{page}/settings", "{page}/forms", "{page}/statuses", "{page}/delete"),
    *ask(OWNER, "{api}/devices", "{page}/devices"),
    *ask(OWNER, "{api}/invitations", "{api}/passes", "{page}/connections", "{api}/events", "{page}/history"),
    *ask(MEMBER, "{api}/events", by=["report={report}"]),
]
REPORTS = [
    *ask(ANYONE, "{api}/reports", "{page}", "{page}/timeline", by=FILTERS),
    *ask(ANYONE, "{page}", by=["view=table", "view=map"]),
    *ask(ANYONE, "{page}/grid", "{page}/embed", by=["", "open=true", "q=furniture"]),
    *ask(ANYONE, "{page}/suggestions", by=["for=kind", "for=kind&q=haz"]),
    *ask(ANYONE, "{api}/clusters", by=[*MAPS, STREET]),
    *ask(ANYONE, "{api}/heat", by=MAPS),
    *ask(ANYONE, "{api}/changes", by=["bbox={city}", "bbox={sea}"]),
    *ask(ANYONE, "{api}/similar", by=["{here}"]),
    *ask(ANYONE, "{api}/reports/{report}", "{page}/reports/{report}", "{api}/reports/{report}/comments"),
    *ask(ANYONE, "{api}/photos/{photo}/thumbnail", "{api}/photos/{photo}/preview", "{api}/photos/{photo}/card"),
    *ask(ANYONE, "{page}/compare", by=SELECTION),
    *ask(MEMBER, "{api}/photos/{photo}/original", "{api}/photos/{photo}/annotations"),
    *ask(MEMBER, "{api}/reports/{report}/reviews", "{api}/reports/{report}/voice-note", "{page}/reports/{report}/edit"),
    *ask(MEMBER, "{api}/photos/{poster}/video", "{api}/photos/{poster}/video-copy", "{page}/documents/{document}"),
    *ask(MEMBER, *(f"{{api}}/documents/{{document}}{part}" for part in ("", "/thumbnail", "/pages/1"))),
    # The project hides faces, so its galleries play no video.
    *ask(ANYONE, "/gallery/{gallery_secret}/photos/{job_photo}/video", status=404),
    *ask(MEMBER, "{page}/edit-values", by=SELECTION),
    *ask(SIGNED_IN, "{api}/own-posts", "{api}/bin", "{page}/bin"),
    *ask(OWNER, "{api}/work-list", "{page}/review", "{api}/reports/{report}/findings"),
    *ask(OWNER, "{api}/paths/{path}/findings"),
]
RECOGNITION = [
    *ask(MEMBER, "{api}/reports/{report}/recognition"),
    *ask(OWNER, "/recognition"),
    # This server has no models. The benchmark `recognition` times the search.
    *ask(MEMBER, "{api}/picture-search", by=["picture=sofa", "like={photo}"], status=409),
]
FIELDWORK = [
    *ask(ANYONE, "{api}/areas", by=["", "q=plot+7"]),
    *ask(ANYONE, "{page}/areas"),
    *ask(ANYONE, "{api}/areas/{district}", "{page}/areas/{district}"),
    *ask(MEMBER, "{api}/tasks", "{page}/tasks", by=["", "state=open", "state=returned", "assignee=contributor"]),
    *ask(MEMBER, "{api}/tasks", by=["only=unanswered", "only=overdue", "sort=due", "area={parcel}"]),
    *ask(MEMBER, "{api}/tasks/{task}", "{api}/tasks/{task}/steps", "{page}/tasks/{task}"),
    *ask(MEMBER, "{api}/paths", "{page}/paths", "{api}/paths/{path}"),
    *ask(MEMBER, "{api}/paths/{path}/file", by=["format=gpx"]),
    *ask(MEMBER, "{api}/rounds", "{page}/rounds", "{api}/rounds/{round}", "{page}/rounds/{round}"),
    *ask(MEMBER, "{api}/rounds/{round}/gpx"),
    *ask(OWNER, "{page}/draw-area"),
    *ask(OWNER, "{page}/merge", by=SELECTION),
]
JOBS = [
    *ask(MEMBER, "{api}/jobs", "{page}/jobs", by=["limit=60", "state=closed", "q=17+house&limit=1"]),
    *ask(MEMBER, "{api}/jobs/{job}", "{page}/jobs/{job}", "{api}/crews", "{page}/crews", "{api}/letterhead"),
    *ask(ANYONE, "{api}/reports", "{page}", by=["job={job}"]),
    *ask(MEMBER, "{page}/progress-report", by=["job={job}"]),
    *ask(ANYONE, "{api}/letterhead/logo"),
    *ask(MEMBER, "{api}/photos/{photo}/copy"),
    *ask(MEMBER, "{page}/move", "{page}/delete-reports", by=SELECTION),
    *ask(OWNER, "{page}/new-job", "{page}/jobs/{job}/edit", "{page}/jobs/{job}/merge"),
    *ask(OWNER, "{api}/work-list", "{page}/new-gallery", by=["job={job}"]),
    *ask(OWNER, "{api}/galleries", "{page}/galleries", "{page}/galleries/{gallery}", "{page}/letterhead"),
    *ask(OWNER, "{api}/alerts", "{api}/digest", "{page}/digest", "{page}/copy"),
    *ask(ANYONE, *(f"/gallery/{{gallery_secret}}{page}" for page in ("", "/before-and-after", "/logo"))),
    *ask(ANYONE, "/gallery/{gallery_secret}/reports/{job_report}"),
    *ask(
        ANYONE, *(f"/gallery/{{gallery_secret}}/photos/{{job_photo}}/{n}" for n in ("thumbnail", "preview", "download"))
    ),
]
COMMUNITY = [
    *ask(ANYONE, "{api}/feed", by=["", "{here}", "order=newest", "place={place}", "author=contributor"]),
    *ask(ANYONE, "{page}/gallery", "{api}/leaderboard", "{page}/leaderboard", "{page}/send-feedback"),
    *ask(ANYONE, "{page}/feed.atom", by=["", *BOXES, "area={district}", "area={parcel}"]),
    *ask(ANYONE, "{api}/press", "{page}/press", by=["", "bbox={city}"]),
    *ask(ANYONE, "{api}/places", by=["", "q=park+7"]),
    *ask(ANYONE, "{page}/places"),
    *ask(ANYONE, "{api}/places/{place}", "{page}/places/{place}"),
    *ask(ANYONE, "{page}/reports/{report}/flag"),
    *ask(OWNER, "{api}/moderation", by=["", "removed=true"]),
    *ask(OWNER, "{page}/moderation", "{page}/moderation/removed", "{api}/releases", "{page}/moderation/releases"),
    *ask(OWNER, "{api}/feedback", "{page}/moderation/feedback"),
    *ask(OWNER, "{api}/statistics", "{page}/moderation/statistics"),
]
PUBLIC_SITE = [
    *ask(ANYONE, "/robots.txt", "{api}/home-view", "{api}/terms", "{api}/reports/{report}/updates"),
    *ask(ANYONE, *(f"{{page}}/{name}" for name in ("site", "site.css", "poster", "app.webmanifest", "terms"))),
    *ask(ANYONE, "{page}/report", by=["", "{here}"]),
    *ask(ANYONE, "{api}/reports", by=["reference=1001"]),
    *ask(ANYONE, "/follow/{follow}", "/follow/{follow}/erase", "/unsubscribe/{follow}"),
    *ask(ANYONE, "/follow/{follow}/photos/{photo}"),
    *ask(ANYONE, "/confirm-updates/{follow}", status=410),
    *ask(
        OWNER, "{api}/triage-setup", *(f"{{page}}/settings/{name}" for name in ("site", "privacy", "request", "triage"))
    ),
    *ask(SIGNED_IN, "/api/v1/account/mutes", "{api}/entrant", "{page}/entrant"),
    *ask(OWNER, "/api/v1/projects/quiet/jury", "/projects/quiet/jury", "/projects/quiet/decide"),
    *ask(OWNER, "/api/v1/projects/quiet/contest-export", by=["table=votes&format=csv"]),
    # No result has been published, and this photo's licence is not a free one.
    *ask(ANYONE, "{api}/result", "{page}/results", "{api}/photos/{job_photo}/press", status=404),
]
MESSAGING = [
    *ask(MEMBER, "{api}/mail", "{api}/mail/{mail}"),
    *ask(MEMBER, "{page}/mail", by=["", *SELECTION]),
    *ask(OWNER, "{api}/webhooks", "{api}/webhooks/{webhook}/deliveries", "{page}/webhooks"),
    *ask(OWNER, "{page}/webhooks/{webhook}"),
    *ask(ANYONE, "/shared/{share}", "/shared/{webhook_share}/reports/{report}/voice-note"),
    *ask(ANYONE, *(f"/shared/{{share}}/photos/{{photo}}/{size}" for size in ("original", "preview", "thumbnail"))),
]
EXCHANGE = [
    *ask(ANYONE, "{page}/export", by=["", "q=furniture", "field.kind=hazardous"]),
    *ask(ANYONE, "{api}/export", by=_of_selection("geojson", "csv", "kml", "gpx")),
    *ask(MEMBER, "{api}/export", by=_of_selection("xlsx", "kmz", "gpkg", "shp", "zip", "pdf")),
    *ask(MEMBER, "{api}/export", by=["format=progress&reports={job_report}"]),
    *ask(OWNER, "{api}/export", by=_of_selection("evidence")),
    *ask(OWNER, "{api}/import-runs", "{api}/import-runs/{run}", "{page}/imports", "{page}/imports/{import}"),
    *ask(OWNER, "{api}/imports/{import}", "{api}/imports/{import}/photos"),
    *ask(OWNER, *(f"{{page}}/import-{kind}" for kind in ("jobs", "tasks", "areas", "places", "members"))),
    *ask(OWNER, *(f"{{page}}/import-{kind}/{{import}}" for kind in ("jobs", "tasks", "areas", "places", "members"))),
]
INTEGRATIONS = [
    *ask(ANYONE, "/ogc", "/ogc/api", "/ogc/conformance", "/ogc/collections", "/ogc/collections/bench"),
    *ask(ANYONE, "/ogc/collections/bench/schema", "/ogc/collections/bench/items/{report}"),
    *ask(ANYONE, "/ogc/collections/bench/items", by=OGC_ITEMS),
    *ask(ANYONE, "/open311/bench/discovery.json", "/open311/bench/v2/services.xml"),
    *ask(ANYONE, "/open311/bench/v2/requests/{report}.json"),
    *ask(ANYONE, "/open311/bench/v2/requests.json", by=OPEN311_REQUESTS),
    *ask(ANYONE, "/open311/bench/v2/servicerequestupdates.json", by=["page_size=50&start_date={last_week}"]),
]
QUIET_PROJECT = [
    *ask(ANYONE, "/projects/quiet", "/projects/quiet/gallery", "/projects/quiet/leaderboard"),
    *ask(ANYONE, "/projects/quiet/people/contributor"),
    *ask(ANYONE, "/api/v1/projects/quiet/reports", by=["", "q=furniture", "author=contributor"]),
    *ask(OWNER, "/projects/quiet/history", "/projects/quiet/delete"),
]
EXCEPTIONS = [
    *may_grow(
        "An export holds every report that matches, or all of a person's data.",
        ask(ANYONE, "{api}/export", by=["format=csv&bbox={town}", "format=geojson&layer=areas"]),
        ask(ANYONE, "/gallery/{gallery_secret}/photos.zip"),
        ask(SIGNED_IN, "/api/v1/account/data"),
        ask(OWNER, "/api/v1/users/contributor/data"),
    ),
    *may_grow(
        "The answer is exact, and is worked out from every report that matches.",
        ask(MEMBER, "{api}/dashboard", "{page}/dashboard", by=["", "bbox={city}", "field.kind=hazardous"]),
        ask(MEMBER, "{api}/dashboard/wards", "{api}/dashboard/wards/export", by=["format=csv"]),
        ask(OWNER, "{page}/triage", by=["", "queue=overdue"]),
        ask(MEMBER, "{api}/blackspots", "{page}/blackspots", by=["bbox={street}", "bbox={town}"]),
        ask(ANYONE, "{api}/clusters", "{api}/heat", by=FILTERED_MAPS),
        ask(ANYONE, "{api}/heat", by=[STREET]),
        ask(ANYONE, "{api}/press", "{page}/press", by=["bbox={sea}"]),
    ),
    *may_grow(
        "Areas and places have no index of words, and only one of latitude, so a search reads many of them.",
        ask(ANYONE, "{api}/areas", by=["bbox={city}", "bbox={sea}", "q=nowhere"]),
        ask(ANYONE, "{api}/places", by=["{here}", "latitude=-30&longitude=-30", "q=nowhere"]),
        ask(ANYONE, "{page}/areas", "{page}/places", by=["q=nowhere"]),
        ask(MEMBER, "{page}/paths/{path}"),
    ),
    *may_grow(
        "A project's people are sorted by name when they are listed.",
        ask(MEMBER, "{api}/members", "{page}/members"),
        ask(OWNER, "{api}/blocks", "{page}/moderation/blocked", "{page}/new-task", "{page}/tasks/{task}/edit"),
        ask(OWNER, "{page}/crews/{crew}", "{page}/alerts"),
        ask(OWNER, "{page}/new-round", by=SELECTION),
    ),
    *may_grow(
        "A queue with few cases passes over the waiting comments of other projects.",
        ask(OWNER, "/projects/quiet/moderation"),
    ),
]

ROWS = [
    *SERVER,
    *ACCOUNTS,
    *PROJECTS,
    *REPORTS,
    *RECOGNITION,
    *FIELDWORK,
    *JOBS,
    *COMMUNITY,
    *PUBLIC_SITE,
    *MESSAGING,
    *EXCHANGE,
    *INTEGRATIONS,
    *QUIET_PROJECT,
    *EXCEPTIONS,
]
