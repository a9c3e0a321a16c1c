## Diagram

engine = 자바스크립트 엔진
part-stack = 콜 스택
part-heap = 힙
part-promises = 프로미스
part-suspended = 일시 중단됨
part-web-apis = Web API
node-apis = Node API
part-ticks = nextTick 큐
part-microtasks = 마이크로태스크 큐
part-frames = 애니메이션 프레임
part-tasks = 태스크 큐
part-loop = 이벤트 루프
rule-ticks = 마이크로태스크보다 먼저
rule-microtasks = 전부, 가장 먼저
rule-microtasks-in-node = 콜백이 끝날 때마다 전부
rule-frames = 다음 페인트 직전에
rule-tasks = 한 바퀴에 하나씩
rule-timers = setTimeout
rule-poll = 파일, 네트워크
rule-check = setImmediate
rule-close = close 이벤트
gate-open = 스택이 비었음
gate-shut = 스택 사용 중
station-paint = 페인트
loop-turn = { $number }바퀴째
loop-phase = { $number }바퀴째 · { $phase }
loop-not-started = 시작 전
loop-waiting = 할 일을 기다리는 중
loop-in-script = 스크립트를 기다림
loop-runs-microtask = 마이크로태스크 실행 중
loop-runs-tick = nextTick 실행 중
loop-ended = 남은 일 없음
loop-blocked = { $time }째 막힘
loop-starved = 마이크로태스크에 막힘
none = 없음
waiting-for-it = 기다리는 코드
earlier-promises = 그 앞의 프로미스 { $count }개는 표시하지 않습니다.
empty = 비어 있음
stack-is-empty = 콜 스택은 비어 있습니다.
nothing-waits = 기다리는 작업 없음
more = 외 { $count }개
function = 함수
go-there = 그 순간으로
lane-waiting = 대기 중
tab-console = 콘솔
tab-promises = 프로미스
myth = 흔한 오해
promise-follows = 대기 · { JOSA($leader, "을") } 따름
promise-pending = { $waiting ->
    [0] 대기
   *[other] 대기 · 후속 작업 { $waiting }개
}
promise-unhandled = 거부, 핸들러 없음: { $value }

## Commands

do-run = 실행
do-play = 재생 또는 일시 정지
do-step-forward = 다음 단계
do-step-back = 이전 단계
do-to-start = 처음 또는 이전 중단점으로
do-to-end = 끝 또는 다음 중단점으로
do-step-over = 호출 건너뛰기
do-step-over-back = 호출 건너뛰며 뒤로
do-step-into = 호출 안으로
do-step-out = 호출 밖으로
do-step-out-back = 호출 전으로
do-bookmark = 이 단계에 책갈피
do-loop-from = 여기부터 반복
do-loop-to = 여기까지 반복
do-clear-loop = 반복 해제
do-fit-timeline = 전체 보기
do-why = 왜 지금?
do-next-page = 다음
do-previous-page = 이전
do-course = 전체 레슨
do-new-snippet = 새 스니펫
do-open = 열기…
do-open-folder = 레슨 폴더 열기…
do-save = 저장
do-save-as = 다른 이름으로 저장…
do-find = 찾기
do-export = 내보내기…
do-export-again = 다시 내보내기
do-copy-image = 이미지로 복사
do-present = 발표
do-switch-language = English
do-switch-host = 호스트 바꾸기
do-zoom-in = 확대
do-zoom-out = 축소
do-zoom-reset = 원래 크기
do-setup = 설정…
do-compare = 두 실행 비교…
do-shortcuts = 단축키
do-stop = 중지
do-run-longer = 더 오래 실행
do-reset-lesson = 레슨 원본으로 되돌리기
do-write-lesson = 이 코드로 레슨 만들기
do-save-lesson = 레슨 저장…
do-close-snippet = 이 스니펫 삭제…
do-delete-snippet = 스니펫을 삭제할까요?
do-cancel-export = 취소
do-toggle-prediction = 플레이그라운드에서 먼저 예상하기
do-dismiss = 닫기
do-undo = 삭제 되돌리기
do-toggle-timeline = 타임라인 열기/닫기
do-replay = 다시 보기
do-snippets = 스니펫 찾기
do-running-order = 발표 순서…
do-next-item = 발표 순서의 다음 항목
do-previous-item = 발표 순서의 이전 항목
do-spotlight = 스포트라이트
do-blank = 화면 가리기
do-replace = 바꾸기…

## Bars and menus

mode-lessons = 코스
menu = 메뉴
runs-in = 실행 환경: { $host }
snippet-list = 스니펫: { $name }
search-snippets = 이름과 코드에서 찾기
move-up = 위로 옮기기
move-down = 아래로 옮기기
show-all = 여기 있는 것 모두 보기
show-hidden-microtasks = 숨은 마이크로태스크를 하나씩 표시
hidden-count = { $count ->
    [1] 숨은 작업
   *[other] 숨은 작업 { $count }개
}
hidden-kind = { $count ->
   *[other] 마이크로태스크
}
loop-held = 막힘
ordinal = { $number }번째
playback = 속도와 단계
mode-playground = 플레이그라운드
menu-file = 파일
menu-view = 보기
menu-timeline = 타임라인
recent-files = 최근 파일
theme-system = 시스템
theme-dark = 어둡게
theme-light = 밝게
theme-transparent = 투명
reduced-motion = 움직임 줄이기
diagram-parts = 다이어그램 구성
play = 재생
pause = 일시 정지
speed = 속도
step-by = 이동 단위
clock-hint = 프로그램의 시계로 잰 시각
after-the-question = 다음 질문에 답한 뒤에 볼 수 있습니다.
close-pane = 닫기: { $name }
unit-expression = 식
unit-line = 줄
unit-event = 이벤트
unit-turn = 루프 차례
step-of = { $step } / { $last } 단계
clock = 시계 { $time }
recording = 기록 중…
stale = 마지막으로 실행된 코드의 그림
what-is = 설명 보기: { $name }
hidden-until-answered = 답을 고르면 나타납니다
folded = 반복되는 { $count }단계가 접혀 있습니다. 두 번 클릭하면 펼쳐집니다.
action-click = { $ms }ms에 { $selector } 클릭
action-input = { $ms }ms에 { $selector } 입력
close = 닫기
remove = 제거
cancel = 취소
ok = 확인
name = 이름

## The editor

code = 코드
code-editor = 코드 편집기
hint-code = 자바스크립트를 붙여 넣거나 입력하세요
hint-html = 페이지의 HTML
name-and-type = 이름과 종류…
file-tab = { $name } 파일
add-file = 파일 추가
remove-file = 스니펫에서 빼기
bad-file-name = 다른 파일과 겹치지 않는 이름을 적어 주세요. 예: lib/util.js
new-page = 페이지(HTML)
new-script = 스크립트 또는 모듈
new-style-sheet = 스타일시트(CSS)
new-data = 데이터(JSON 또는 텍스트)
hint-file = 프로그램에서 이름으로 이 파일을 불러올 수 있습니다.
removed-file = { $name } 파일을 뺐습니다.
fix-it = 고치기
find-next = 다음 찾기
replace-with = 바꿀 내용
replace-one = 바꾸기
replace-every = 모두 바꾸기
no-value-yet = 이 단계에는 { JOSA($name, "이") } 아직 없습니다.
out-of-scope = 가장 최근의 호출이나 블록에서 가진 값입니다. 지금은 실행 중이 아닙니다.
who-changed = 마지막으로 바꾼 곳은?
toggle-breakpoint = { $line }행 중단점
go-to-line = { $line }행이 실행되는 순간으로
waits-in-script = 호출이 여기서 일시 중단되어 있습니다.
waits-in-api = 이 줄의 작업이 호스트에서 기다리고 있습니다.
waits-in-tick = 이 줄의 작업이 nextTick 큐에 있습니다.
waits-in-microtask = 이 줄의 작업이 마이크로태스크 큐에 있습니다.
waits-in-frame = 이 줄의 작업이 다음 프레임을 기다립니다.
waits-in-task = 이 줄의 작업이 태스크 큐에 있습니다.

## The side panel

tab-variables = 변수
tab-page = 페이지
console-empty = 아직 출력이 없습니다
console-earlier = 앞선 출력 { $count }줄은 재생 위치를 뒤로 옮기면 보입니다.
console-line = 출력: { $text }
can-move = 다른 순서에서는 이 줄의 위치가 달라질 수 있습니다.
no-promises = 아직 없음
no-variables = 여기에는 변수가 없습니다.
scope-local = 지역
scope-block = 블록
scope-closure = 클로저({ $owner })
scope-module = 모듈
scope-global = 전역
uninitialised = (초기화 전)
expand = { $name } 펼치기
why-not-yet = 왜 아직?
see-it-run = 실행되는 순간으로
this-promise = 프로미스
async-stack = 여기까지 온 경로
full-chain = 전체 과정 보기
short-chain = 간단히 보기
earlier-causes = 더 앞선 원인…
page-unpainted = 아직 그려지지 않았습니다
page-painted = { $time }에 그려진 화면
remedy-missing-element = 요소 추가하기
remedy-missing-target = 요소 추가하기
remedy-missing-file = 파일 추가하기
remedy-default-reply = 응답 정하기…
remedy-made-up-reply = 실패하게 하기
remedy-no-such-host = 응답 정하기…
remedy-dialog = 답 정하기…
remedy-other-host = 호스트 바꾸기

## Lessons

page-of = { $page } / { $pages }
go-to-page = { $page }쪽으로
next-lesson = 다음 레슨
skip = 건너뛰기
lesson-edited = 코드를 고쳤으므로 설명이 맞지 않을 수 있습니다.
moment-is-gone = 이 설명에 나오는 일은 고친 코드에서 일어나지 않습니다.
edit-kept = 바꾼 코드는 플레이그라운드에 { JOSA($name, "으로") } 남겨 두었습니다.
ask-order = 어떤 순서로 출력될까요?
your-order = 내가 고른 순서
the-order = 출력 순서
click-in-order = 먼저 나올 줄부터 누르세요
what-happens = 실제 출력
take-back = 되돌리기: { $text }
not-quite = 아쉽지만 다릅니다.
the-answer = 정답은 이렇습니다.
right-in-another-order = 런타임은 어느 쪽이든 고를 수 있고, 이번 실행에서는 다른 쪽을 골랐습니다.
reveal = 정답 공개
try-again = 다시 풀기
watch-that-moment = 그 순간 보기
watch-it-run = 실행 보기
next-shows-why = ‘다음’을 눌러 계속하세요.
back-to-scrubber = 직접 살펴보기
watch = 지켜보세요…
another-order = 다른 순서
another-order-text = 같은 프로그램이지만 런타임이 규칙에 맞는 **다른 선택**을 한 실행입니다. 레슨은 처음 순서를 설명하므로, 앞뒤로 넘기면 그 순서로 돌아갑니다.
back-to-own-order = 레슨의 순서 보기
ask-next = 다음에 실행되는 것은 무엇일까요?
ask-queue = 어느 큐에 들어갈까요?
ask-print = 다음과 같이 출력되도록 코드를 바꿔 보세요.
answer = 답: { $text }
check = 확인하기
right = 맞았습니다.
list-lessons = 레슨 { $done }/{ $all }
list-practice = 연습 문제 { $done }/{ $all }
list-glossary = 용어집
search = 검색
continue = 이어서 하기
nothing-found = 찾는 내용이 없습니다.
author-heading = 내 레슨
author-title = 레슨 제목
author-goal = 레슨 목표
author-page = { $page }쪽 · { $step }단계
author-lost = 이 순간이 사라졌습니다
author-options = 질문, 강조…
author-page-title = 쪽 제목
author-page-text = 이 순간의 설명(마크다운)
author-add = 여기에 쪽 추가
author-hint = 재생 위치를 설명할 순간으로 옮긴 뒤 쪽을 추가하세요. 창의 언어로 작성됩니다.
author-translate = 영어: { $text }
quit-names = 저장되지 않은 작업: { $names }
author-stop = 레슨 만들기 그만두기
author-point = 강조: { $name }
question-none = 질문 없음
question-order-output = 출력 순서 묻기
question-what-runs-next = 다음에 실행될 것 묻기
question-which-queue = 다음에 들어갈 큐 묻기

## Files

saved = { $name }에 저장했습니다.
changed-on-disk = { $name } 파일이 밖에서 바뀌었습니다. 여기서 고친 내용은 그대로 두었습니다. 파일을 다시 열면 둘 다 볼 수 있습니다.
set-aside = 저장된 파일이 손상되었거나 더 새로운 Loopscope의 것입니다. { JOSA($name, "으로") } 따로 보관했습니다.
confirm-delete = { $name }에는 다른 곳에 저장되지 않은 내용이 있습니다.
delete = 삭제
path-title = 어느 파일인가요?
path-hint = 이 시스템에는 파일 대화 상자가 없습니다. 경로를 직접 입력하세요.
path = 경로
replace = 파일 덮어쓰기
replace-all = 모두 덮어쓰기
replace-title = 덮어쓸까요?
replace-existing = 그 폴더에 이미 있는 파일입니다: { $names }. 덮어쓰면 지금 내용은 사라집니다.
replace-changed = Loopscope 밖에서 바뀐 파일입니다: { $names }. 덮어쓰면 그 변경 내용은 사라집니다.
other-name = 다른 이름으로…
not-stored = 작업이 저장되지 않고 있습니다. { $cause }
quit-title = 저장하지 않고 끝낼까요?
quit-unsaved = 최근에 바꾼 내용을 저장하지 못했습니다. 지금 끝내면 그 내용은 사라집니다.
keep-working = 계속 작업하기
quit-anyway = 그래도 끝내기
removed-snippet = 스니펫을 삭제했습니다: { $name }
removed-lesson = 레슨을 삭제했습니다.
removed-page = { $page }쪽을 삭제했습니다.
removed-row = 설정 항목 하나를 삭제했습니다.
export-busy = 다른 내보내기가 아직 진행 중입니다.

## Setup

setup-title = 프로그램 주변 환경
setup-network = 네트워크
setup-network-hint = 모든 응답은 가상입니다. 표에 없는 URL은 100ms 뒤에 응답합니다.
setup-network-add = URL 추가
setup-actions = 사용자 조작
setup-actions-hint = 페이지 패널을 조작해도 추가됩니다. 텍스트가 없으면 클릭입니다.
setup-actions-add = 조작 추가
setup-answers = confirm과 prompt의 답
setup-answers-hint = 순서대로 쓰입니다. 다 쓰고 나면 확인을 누른 것으로 칩니다.
setup-answers-add = 답 추가
setup-locale = 로캘과 시간대
latency = 지연 시간
status = 상태 코드
body = 본문
fails = 실패
selector = 선택자
time = 시각
typed-text = 입력할 텍스트
reply = 답

## Comparing

compare-title = 두 실행 비교
other-host = 다른 호스트
same-output = 두 출력이 같습니다.
first-difference = 출력의 { $line }번째 줄에서 처음 달라집니다.

## Exporting

export-title = 내보내기
export-format = 형식
export-steps = 단계
export-look = 모양
export-panels = 그릴 내용
export-parts = 다이어그램에 표시
export-highlight = 강조
export-save = 파일로 저장…
format-png = PNG
format-svg = SVG
format-gif = GIF
format-pdf = PDF
format-storyboard = 스토리보드
steps-all = 전체
steps-range = 범위
steps-bookmarks = 책갈피
steps-pages = 레슨의 쪽
first-step = 첫 단계
last-step = 마지막 단계
layout-slide = 슬라이드
layout-column = 블로그 단
scale = 배율
panel-code = 코드
panel-diagram = 다이어그램
panel-narration = 설명
panel-console = 콘솔
panel-timeline = 타임라인
panel-promises = 프로미스 그래프
picture-of = { $number } / { $count }번째 그림
caption = 설명 글
no-bookmarks = 책갈피가 없습니다. 원하는 단계에서 M을 누르면 추가됩니다.
copied = 이 단계를 이미지로 클립보드에 복사했습니다.

## Shortcuts

keys-indent = 들여쓰기, 내어쓰기
keys-comment = 주석 전환
keys-undo = 실행 취소, 다시 실행
keys-leave = 편집기에서 나가기
keys-pointer = 타임라인에서는 끌어서 이동, 스크롤로 확대, Shift+스크롤로 좌우 이동, Shift+끌기로 구간 반복, 더블 클릭으로 전체 보기를 합니다. N, P, S, B는 발표 중에 쓰며, 발표 중에는 Page Down과 Page Up이 레슨을 한 단계씩 진행합니다.
page-none = 이 프로그램에는 페이지가 없습니다. 코드 위의 +로 추가할 수 있습니다.
next-puzzle = 다음 문제

## Presenting

stop-presenting = 발표 끝내기
screen-is-blank = 화면을 가렸습니다. B를 누르면 돌아옵니다.
next-up = 다음: { $name }
running-order = 발표 순서
running-order-hint = 발표 중에 N을 누르면 다음 항목으로, P를 누르면 이전 항목으로 갑니다. 비워 두면 레슨과 스니펫의 원래 순서를 따릅니다.
click-to-add = 눌러서 추가
add-to-order = 추가: { $name }
no-longer-there = (지금은 없는 항목)
present-from-start = 처음부터 발표
