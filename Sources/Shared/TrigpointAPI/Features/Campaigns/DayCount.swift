public struct DayCount: Codable, Hashable, Sendable {
    /// The day, in the project's time zone.
    public var date: CalendarDate
    public var posts: Int
    /// The number of people who joined, posted, commented or voted.
    public var people: Int
    public var views: Int

    package init(date: CalendarDate, posts: Int, people: Int, views: Int) {
        self.date = date
        self.posts = posts
        self.people = people
        self.views = views
    }
}
