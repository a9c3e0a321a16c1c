## 질문

ask-next = 다음에 실행되는 것은 무엇일까요?
ask-loop = 이벤트 루프가 되어 보세요. 다음에 실행할 카드를 콜 스택으로 끌어다 놓으세요.
ask-queue = { $name } 카드는 어느 큐에 들어갈까요?
ask-line = 다음에 실행될 행은 어디일까요? 코드에서 클릭하세요.
ask-choice = 하나를 고르세요.
ask-output = 다음에 출력될 내용을 입력하세요.
ask-value = 그때 { $name }의 값을 입력하세요.
ask-state = 그때 { $name }의 상태는 무엇일까요?
ask-print = 다음과 같이 출력되도록 코드를 바꿔 보세요.
your-answer = 내 답
round-of = { $round } / { $rounds }
drop-here = 여기에 놓으세요
pick-line = 답: { $line }행
hint = 힌트
hint-number = 힌트 { $number } / { $hints }
show-solution = 모범 답안 보기
the-solution = 모범 답안
the-solution-text = 편집기에 넣었습니다. 재생해 보면서 왜 되는지 확인해 보세요.
do-be-the-loop = 이벤트 루프 되어 보기
stop-being-the-loop = 그만하기
loop-intro = 콜 스택이 빌 때마다 실행이 멈춥니다. 다음 차례인 카드를 끌거나, 클릭하거나, 번호를 누르세요.
loop-has-no-work = 이 프로그램에는 이벤트 루프가 할 일이 없습니다. 타이머나 프로미스를 추가해 보세요.
loop-done = 루프를 끝까지 돌렸습니다
loop-score = { $rounds }문제 중 { $right }문제를 첫 시도에 맞혔습니다.
keys-answer = 답 고르기

## 오답의 이유

never-printed = { JOSA($value, "을") } 출력하지 않은 채 실행이 끝납니다.
printed-instead = { JOSA($code, "이") } 나와야 할 자리에 { JOSA($value, "이") } 출력됩니다.
printed-extra = { JOSA($value, "은") } 출력되면 안 됩니다.
printed-already = { JOSA($value, "은") } 이미 출력됐고, 다시 출력되지 않습니다.
printed-too-soon = 출력은 맞지만 { JOSA($value, "이") } 너무 일찍 나옵니다. 기다려야 할 작업이 그때는 아직 끝나지 않았습니다.
printed-before = { JOSA($value, "이") } { $code }보다 먼저 출력됐는데, 그 뒤에 나와야 합니다. 왜 먼저 나왔을까요?
printed-by-luck = 출력은 맞지만 시간이 우연히 맞았을 뿐입니다. { JOSA($value, "이") } { JOSA($code, "을") } 기다리지 않으므로, 그쪽이 더 오래 걸리면 순서가 어긋납니다.
fails-on-line = { $line }행에서 오류가 납니다: { $code }
fails-with = 코드에서 오류가 납니다: { $code }
must-keep = 출력은 맞지만, 코드에 { JOSA($code, "을") } 남겨 둔 채로 풀어야 합니다.
never-taken = { $name } 카드는 아직 준비되지 않아 어느 큐에도 없습니다. 이벤트 루프는 큐에 있는 것만 꺼냅니다.
lines-until-then = 그때까지 실행되는 행은 차례로 { $lines }행입니다. 하나씩 따라가 보세요.
nothing-until-then = 그때까지 실행되는 행이 없어서 아무것도 바뀌지 않습니다.
work-out-the-value = 다음 출력은 { $code }에서 나옵니다. 이 코드가 실행되는 순간의 값을 따져 보세요.
prints-at-once = 다른 행이 시작되기 전에 지금 실행 중인 행이 먼저 출력합니다. 그 행을 다시 읽어 보세요.
value-only-later = { JOSA($name, "이") } { JOSA($value, "이") } 되는 것은 더 나중에, { $line }행이 실행될 때입니다.
value-no-longer = { JOSA($name, "은") } 도중에 { JOSA($value, "을") } 거칠 뿐입니다({ $code }). 이어서 { $line }행이 실행되어 값이 바뀝니다.
state-only-later = { JOSA($name, "이") } { $state }되는 것은 더 나중에, { $line }행 때문입니다. 그 전까지는 대기 상태입니다.
state-is-pending = 그때까지 결과를 정해 준 코드가 없어서 { JOSA($name, "은") } 아직 대기 상태입니다.
state-no-longer = { JOSA($name, "은") } 처음에는 대기 상태가 맞습니다. 하지만 그때는 이미 { $line }행에서 결과가 정해진 뒤입니다. 그 행이 무엇을 하는지 보세요.
state-is-settled = 그때는 { $line }행 때문에 { JOSA($name, "이") } 이미 { $state }된 뒤입니다. 프로미스의 결과는 한 번만 정해집니다.
never-in-state = 이 프로그램에서 { JOSA($name, "이") } { $state }되는 일은 없습니다.
line-is-over = { $line }행은 이미 실행됐고, 다시 실행되지 않습니다.
line-never-runs = { $line }행은 실행되지 않습니다. 프로그램이 그곳에 이르지 않습니다.
line-is-skipped = { $line }행은 실행되지 않습니다. 콜백이 기다리던 프로미스가 { $state }되는데, 이 콜백은 그 반대의 경우를 위한 것이라 건너뜁니다.
printed-too-late = 더 빠르게 할 수도 있습니다. { JOSA($value, "이") } 지금은 { $time }에 나오지만 { $best }에도 나올 수 있습니다.
fix-does-not-run = 구문 오류가 있어서 코드를 실행하지 못했습니다. 코드 아래의 메시지에서 위치를 확인하세요.
holds-tasks = 태스크 큐에는 타이머, 클릭, 응답, 메시지처럼 브라우저가 기다려 준 일이 들어갑니다. { $name } 카드는 그런 일이 아닙니다.
holds-microtasks = 마이크로태스크 큐에는 프로미스 뒤에 이어지는 일과 queueMicrotask, MutationObserver의 콜백이 들어갑니다. { $name } 카드는 그런 일이 아닙니다.
holds-frames = 그 큐에는 화면을 그리기 직전에 실행할 requestAnimationFrame의 콜백만 들어갑니다. { $name } 카드는 아닙니다.
holds-ticks = 그 큐에는 process.nextTick의 콜백만 들어갑니다. { $name } 카드는 아닙니다.
holds-timers = timers 페이즈는 setTimeout과 setInterval의 자리입니다. { $name } 카드는 아닙니다.
holds-poll = poll 페이즈는 파일, 소켓처럼 끝난 I/O의 자리입니다. { $name } 카드는 아닙니다.
holds-check = check 페이즈는 setImmediate의 자리입니다. { $name } 카드는 아닙니다.
holds-close = close 페이즈는 닫힌 소켓과 서버의 자리입니다. { $name } 카드는 아닙니다.

## 연습

drill-page = 순서를 맞혀 보세요
drill-text = 코드를 읽고 콘솔에 찍힐 순서를 생각해 보세요.
endless = 무한 연습
interview = 모의 면접
question-of = 문제 { $number } / { $all }
question-number = 문제 { $number }
to-revisit = 다시 볼 규칙
nothing-to-revisit = 다시 볼 규칙이 없습니다.
open-its-lesson = 레슨 열기
practise-missed = 틀린 규칙 연습하기
another-round = 한 번 더

## 레슨의 끝

lesson-solved = ✓ 레슨 완료
questions-left = 아직 풀지 않은 질문이 { $count }개 있습니다
takeaway = 기억하세요
core-path-ends = 핵심 코스의 마지막 레슨이었습니다. 수고하셨습니다! 모의 면접으로 실력을 확인하거나 나머지 레슨으로 넘어가세요.
marks-mean = ✓ 질문을 모두 풂   ● 시작함
try-puzzle = 문제로 확인하기: { $title }
next-lesson-is = 다음 레슨: { $title }
back-to-lesson = 레슨으로 돌아가기
open-question = { $page }쪽의 질문
go-deeper = 더 알아보기: { $title }

## 레슨 만들기

do-add-page = 여기에 쪽 추가
do-try-lesson = 미리 해 보기
back-to-writing = 작성으로 돌아가기
author-this-page = 이 쪽
author-check = 검사
author-amend = 의도한 변경입니다: 새 값으로 맞추기
author-all-true = 모든 순간과 주장, 질문이 맞습니다.
author-fault = { $page }쪽: { $cause }
author-chapter = 단원
author-takeaway = 마지막에 보여 줄 규칙
author-core = 핵심 코스에 포함
author-practice = 연습 문제로 만들기
author-no-puzzle = 이어질 연습 문제 없음
author-parts = 아무것도 고르지 않으면 실행에 쓰이는 부분을 보여 줍니다.
author-teaches = 가르치는 규칙
author-introduces = 소개하는 용어
author-needs = 미리 알아야 할 용어
author-words = 출력의 한국어 표기
author-move = 재생 위치로 옮기기
author-remove = 이 쪽 삭제
author-myth = 흔한 오해 바로잡기
author-myth-start = **오해:** | **사실:**
author-try-it = 학습자가 페이지를 직접 조작
author-claims = 계속 참이어야 할 것
author-claims-hint = 고른 항목이 코드 수정으로 거짓이 되면 검사에서 알려 줍니다.
author-false-claim = 이 쪽은 “{ $claim }” 상태에 맞춰 썼는데, 지금은 “{ $actual }” 상태입니다.
claim-clock = 시계: { $ms }ms
claim-orders = 가능한 출력: { $count }가지
claim-empty = { $place }: 비어 있음
author-question = 질문
author-card = 카드의 이름이나 코드 일부
author-variable = 변수 이름
author-read-at = 값을 묻는 순간
author-add-answer = 선택지 추가
author-add-mistake = 예상 오답 추가
author-mistake = 입력할 만한 오답
author-answer = 선택지
author-feedback = 이 선택지를 골랐을 때의 설명
author-is-right = 정답
author-lines = 출력해야 할 내용
author-add-hint = 힌트 추가
author-add-keep = 남겨 둬야 할 코드 추가
author-keep = 남겨 둬야 할 코드
author-must-wait = 어림짐작한 지연 시간은 오답
question-choice = 객관식
question-be-the-loop = 이벤트 루프 되어 보기
question-next-line = 다음에 실행될 행 클릭
question-next-output = 다음 출력 입력
question-value-of = 변수의 값 입력
question-state-of = 프로미스의 상태 고르기
question-make-it-print = 코드 고치기
focus-code = 코드
focus-console = 콘솔
focus-page = 페이지
focus-variables = 변수
focus-timeline = 타임라인
level-easy = 쉬움
level-medium = 보통
level-hard = 어려움
do-export-rules = 요약표 내보내기…

## 코스 한눈에 보기

list-rules = 규칙 { $done }/{ $all }
builds-on = 먼저 볼 레슨: { $title }
own-lessons = 내 레슨
core = 핵심
core-path = 핵심 코스
core-path-is = ‘핵심’ 표시가 있는 레슨만 따라가면 약 90분, 연습 문제까지 풀면 45분쯤 더 걸립니다.
mastery-is = 첫 시도에 세 번 연속으로 맞히면 그 규칙을 익힌 것입니다.
practise-it = 연습하기
standing-untried = 아직 안 풀어 봄
standing-revisit = 다시 볼 것
standing-learning = 익히는 중
standing-mastered = 익힘
endless-is = 자주 틀리는 규칙에 맞춘 새 문제가 끝없이 나옵니다.
interview-is = 브라우저의 규칙 전반에서 열 문제를 풀고 결과를 확인합니다.
