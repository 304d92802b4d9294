// The server and Core refuse in English. This knows their commonest sentences, and has the others stay as they are.

/** What follows a field's name. Most are in the Swift type `Complaint`. */
export const complaints = {
  required: /^is required$/,
  controlCharacters: /^must not contain control/,
  notANumber: /^must be a number, /,
  tooManyDigits: /^must have at most (\d+) digits$/,
  notADate: /^must be a date, /,
  shortYear: /^must have a year of four/,
  noSuchDay: /^names a day that/,
  notYesOrNo: /^must be yes or no$/,
  severalChoices: /^takes only one choice$/,
  tooManyChoices: /^takes at most (\d+) choices$/,
  notAChoice: /^must be one of .*, not “(.*)”$/,
  tooLong: /^must have at most (\d+) characters$/,
  tooShort: /^must have at least (\d+) characters$/,
  wrongLength: /^must have from (\d+) to (\d+) characters$/,
  ambiguousNumber: /^is ambiguous: .* (\S+) or (\S+)\. Write one of these$/,
  ambiguousDate: /^is ambiguous: .* Write (\S+) or (\S+)$/,
  outOfRange: /^must be from (\S+) to (\S+)$/,
  tooSmall: /^must be at least (\S+)$/,
  tooLarge: /^must be at most (\S+)$/,
  tooEarly: /^must be (\S+) or later$/,
  tooLate: /^must be (\S+) or earlier$/,
  notAUserName: /^must start with a letter or digit/,
  notANickname: /^must hold only letters and digits$/,
  notAnAddress: /^must (?:be an address|hold addresses) such as/,
};

/** A problem's code, then its detail where that has a figure or the code has several meanings. */
export const problems = {
  wrongCurrentPassword: /^wrong_password .*current/,
  wrongPassword: /^wrong_password /,
  signInRequired: /^sign_in_required /,
  nameTaken: /^name_taken “(.*)”/,
  rateLimited: /^rate_limited \D*(\d+) min/,
  linkExpired: /^link_expired /,
  blocked: /^blocked /,
  notOpenYet: /^closed .* opens on [^.]*\.$/,
  closed: /^closed /,
  deactivated: /^forbidden This account has been deactivated/,
  needsRole: /^forbidden That takes the role/,
  needsAccount: /^forbidden That takes an account/,
  needsInvitation: /^forbidden .* by invitation/,
  noSuchProject: /^not_found There is no project/,
  noSuchReport: /^not_found The project has no report/,
  locked: /^locked /,
  lastOwner: /^last_owner /,
  photoTooLarge: /^photo_too_large (.*) is larger than the limit of (.*)\.$/,
  tooManyPixels: /^too_many_pixels (.*) has .* is (\S+) megapixels/,
  notAPicture: /^not_a_picture (.*) is not a/,
  pictureUnreadable: /^picture_unreadable (.*?) cannot be read/,
  quotaExceeded: /^quota_exceeded /,
  storageFull: /^storage_full /,
  unavailable: /^(?:overloaded|unavailable) /,
  internalError: /^internal_error /,
};

/** In a sentence, `$1` and `$2` stand for what its pattern has captured. */
export interface Refusals {
  complaints: Record<keyof typeof complaints, string>;
  problems: Record<keyof typeof problems, string>;
  /** By the names that the API gives them. */
  fields: Record<"name" | "nickname" | "password" | "email" | "recipients" | "title" | "description" | "text", string>;
}
