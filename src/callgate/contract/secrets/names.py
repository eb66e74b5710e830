"""What a field's name says about its value.

A name is judged by how it ends, since that is what the field holds: `db_password` is a password, and `password_length`
is a length. Case and separators don't count, so `apiKey`, `API_KEY` and `apikey` are one name.
"""

import re
import unicodedata
from enum import IntEnum
from functools import lru_cache

_NAME_CHARS = 128


class Secrecy(IntEnum):
    """How sure it is that a value must be hidden. A greater one is hidden from more readers."""

    NONE = 0
    GUESSED = 1
    """It may be sensitive, as a card number is, but people and models need to read it."""
    SECRET = 2
    """It is marked, or it is a credential."""


CHINESE_CREDENTIALS = "密码|密碼|口令|密钥|密鑰|秘钥|私钥|令牌|验证码|驗證碼|安全码|助记词"
CHINESE_DOCUMENTS = "身份证|身份證|银行卡|銀行卡|信用卡|卡号|卡號|证件号|护照号|银行账号|銀行帳號"

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[^\x00-\x7f]+")

# Words that always mean a credential. The long ones are found even inside another word, as in `mypassword`.
_CREDENTIAL = re.compile(
    rf".*(?:passw(?:or)?d|passphrase|passcode|secret|credential|{CHINESE_CREDENTIALS})s?"
    r"|.*(?:api|access|private|signing|encryption|secret|hmac)keys?|(?:app|auth|session|master|priv|aes)keys?"
    r"|pwd|pswd?|pw|cvv|cvc|cvn|otp|totp|jwt|mnemonic|(?:seed|recovery)phrase|securityanswer"
    r"|(?:security|verification|verify|recovery|backup|sms|otp|totp|mfa|fa|pin|pass|cvv|cvc|onetime)codes?"
    r"|pin(?:number|no)|(?:card|atm|sim|payment)pin"
)
# Words that mean a credential alone or after `_ACCESS`, business data after `_BUSINESS`, and either after any other.
_AMBIGUOUS = "token|pass|pin|auth|authori[sz]ation|bearer|cookies?"
_ACCESS = (
    "access|refresh|auth|oauth|api|session|bearer|id|identity|secret|security|private|personal|login|csrf|xsrf|reset"
    "|verification|verify|mfa|bot|webhook|deploy|service|client|user|admin|root|new|old|current|confirm|x|http|proxy"
    "|set|basic|db|database|mysql|pg|postgres|redis|mongo|smtp|mail|email|ftp|sftp|ssh|ldap|vpn|wifi|key|store"
    "|github|gitlab|gh|git|slack|discord|telegram|stripe|openai|hf|npm|pypi|vault|aws|jira|notion"
)
_BUSINESS = (
    "page|paging|pagination|next|prev|previous|continuation|cursor|sync|max|min|per|stop|idempotency"
    # Feishu calls the id of a document a token, and an exchange calls a currency one.
    "|spreadsheet|sheet|doc|docs|docx|document|file|folder|wiki|node|obj|parent|image|media|table|bitable|block|minute"
    "|from|to|input|output|base|quote|sell|buy"
    "|boarding|day|season|annual|monthly|bus|rail|ski|gate|first|second|map|gpio|return|prior|pre|work|merchandise"
)
_FOR_ACCESS = re.compile(rf"(?:{_ACCESS})(?:{_AMBIGUOUS})|(?:access|refresh|auth|api|session|bearer)tokens")
_FOR_BUSINESS = re.compile(rf"(?:{_BUSINESS})(?:{_AMBIGUOUS})")
_UNQUALIFIED = re.compile(_AMBIGUOUS)
_TELLING_WORD = re.compile(
    r"ssn|iban|cvv|cvc|otp|totp|jwt|pwd|dsn|id(?:card|number|cardno|cardnumber)|(?:cc|card)(?:number|num|no)|authcode"
)
_TELLING_PART = re.compile(
    r"passw(?:or)?d(?!less)|passphrase|passcode|secret(?!ar)|credential|authori[sz]ation|cookie|token$"
    r"|(?:api|access|private|signing|encryption|app|auth|session|master|ssh|licen[sc]e)key(?!word)"
    r"|(?:access|refresh|auth|api|session|bearer)tokens|cardnumber|(?:credit|debit|bank)card|bankaccount|^idcard"
    r"|nationalid|residentid|socialsecurity|passport(?:number|no$)|connectionstring"
    rf"|(?:security|verification|recovery)code|{CHINESE_CREDENTIALS}|{CHINESE_DOCUMENTS}"
)
# These endings say how a value is written or which one it is, and leave it what it was: `password_confirmation`.
_FORM = re.compile(
    r"(?: (?:value|string|str|text|hash|raw|plain|plaintext|encrypted|hex|pem|json|header|list|confirm|confirmation"
    r"|again|repeat|new|old)|(?<=token) key| (?:for|of) .*)+$"
)
# These say something about a secret without holding it.
_ABOUT = re.compile(
    r"(?: (?:count|type|length|policy|status|name|at|ttl|expiry|expires|enabled|required|url|brand|error|amount|limit"
    r"|balance|fee|date|time|currency|last|last four|last digits|tail|suffix|holder|issuer|country|reason|method"
    r"|mode|scope|scopes|version|label|description|flavou?r|consent|quantity)"
    r"|类型|长度|状态|名称|次数|时间|金额|额度|余额|日期|费|尾号|后四位|姓名|有效期|开户行)$"
)
_REFERENCE = re.compile(
    r"(?i:order|tracking|waybill|invoice|serial|shipment|transaction|trade|sku|barcode|(?<![a-z])ids?\b)|[a-z]Ids?\b"
    r"|单号|订单|流水|编号"
)
_ACCOUNT = re.compile(r"(?i:card|account|acct|pay(?:ee|er))|卡|账|帳")


def fold(name: str) -> str:
    """One spelling for `apiKey`, `API_KEY` and `api-key`."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", name[-_NAME_CHARS:]).casefold()))


def secrecy_of(name: str) -> Secrecy:
    """SECRET for the name of a credential, GUESSED for any other name that tells of a sensitive value."""
    return _secrecy_of(name[-_NAME_CHARS:])


@lru_cache(maxsize=4096)
def _secrecy_of(name: str) -> Secrecy:
    spaced = " " + " ".join(_WORD.findall(unicodedata.normalize("NFKC", name))).lower()
    if _ABOUT.search(spaced):
        return Secrecy.NONE
    words = _FORM.sub("", spaced).split()
    # For `x_api_key`: "xapikey", "apikey" and "key".
    endings = ["".join(words[start:]) for start in range(len(words))]
    if any(map(_CREDENTIAL.fullmatch, endings)) or any(map(_FOR_ACCESS.fullmatch, endings)):
        return Secrecy.SECRET
    if any(map(_FOR_BUSINESS.fullmatch, endings)):
        return Secrecy.NONE
    if words and _UNQUALIFIED.fullmatch(words[-1]):
        return Secrecy.SECRET if len(words) == 1 else Secrecy.GUESSED
    if _TELLING_PART.search(spaced.replace(" ", "")) or any(map(_TELLING_WORD.fullmatch, spaced.split() + endings)):
        return Secrecy.GUESSED
    return Secrecy.NONE


def names_a_reference(words: str) -> bool:
    """Whether a field's name, or the words before a number, say that it is an order number or some other id."""
    words = words[-_NAME_CHARS:]
    return bool(_REFERENCE.search(words)) and not _ACCOUNT.search(words)
