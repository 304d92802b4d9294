#include <curl/curl.h>
#include <netdb.h>

/// CURLUSESSL_ALL, which is an enumerator in older versions of libcurl and a number in newer ones.
static const long transfer_always_tls = CURLUSESSL_ALL;

/// Typed wrappers of curl_easy_setopt and curl_easy_getinfo, which are variadic, so Swift cannot call them.
static inline CURLcode transfer_set_number(CURL *easy, CURLoption option, long value) {
    return curl_easy_setopt(easy, option, value);
}

static inline CURLcode transfer_set_pointer(CURL *easy, CURLoption option, const void *value) {
    return curl_easy_setopt(easy, option, value);
}

static inline CURLcode transfer_set_reader(CURL *easy, CURLoption option, curl_write_callback callback) {
    return curl_easy_setopt(easy, option, callback);
}

static inline CURLcode transfer_set_progress(CURL *easy, curl_xferinfo_callback callback) {
    return curl_easy_setopt(easy, CURLOPT_XFERINFOFUNCTION, callback);
}

static inline CURLcode transfer_set_socket_opener(CURL *easy, curl_opensocket_callback callback) {
    return curl_easy_setopt(easy, CURLOPT_OPENSOCKETFUNCTION, callback);
}

static inline long transfer_status(CURL *easy) {
    long status = 0;
    curl_easy_getinfo(easy, CURLINFO_RESPONSE_CODE, &status);
    return status;
}

/// Writes the peer's numeric address as text. It is in C because an IPv6 address extends beyond the end of `addr`, so
/// Swift must not copy that field.
static inline int transfer_peer_text(const struct curl_sockaddr *peer, char *text, socklen_t size) {
    return getnameinfo(&peer->addr, peer->addrlen, text, size, NULL, 0, NI_NUMERICHOST);
}

static inline curl_socket_t transfer_open_socket(const struct curl_sockaddr *peer) {
    return socket(peer->family, peer->socktype | SOCK_CLOEXEC, peer->protocol);
}
