## 혼자서 재생되는 페이지

web-needs-scripts = 이 페이지를 재생하려면 자바스크립트가 필요합니다.
web-cannot-open = 열 수 없습니다. 파일이 손상됐거나 브라우저가 너무 오래된 것 같습니다.

## 실행

web-code = 코드
web-console = 콘솔
web-console-empty = 아직 출력이 없습니다
web-screen = 마지막으로 그려진 페이지
web-axis = 시간 축으로 본 실행
web-time = 시간
web-play = 재생
web-pause = 일시 정지
web-step-back = 이전 단계
web-step-forward = 다음 단계
web-scrubber = 재생 위치
web-step-of = { $step } / { $last } 단계
web-speed = 속도: { $speed }×

## 레슨의 쪽

web-lesson-text = 레슨 설명
web-pages = 쪽 넘기기
web-page-of = { $page } / { $pages }
web-go-to-page = { $page }쪽으로
web-back = 이전
web-next = 다음
web-replay = 다시 보기
web-skip = 건너뛰기
web-watch = 지켜보세요…
web-myth = 오해와 사실
web-trying-note = Loopscope 앱에서는 이 페이지를 직접 조작할 수 있습니다. 여기서는 재생을 누르면 녹화된 실행이 다음 질문 앞까지 이어집니다.

## 질문

web-ask-order = 어떤 순서로 출력될까요?
web-your-order = 내가 고른 순서
web-pick-in-order = 먼저 나올 줄부터 누르세요
web-what-happens = 실제 출력
web-take-back = 되돌리기: { $text }
web-right = 정답
web-wrong = 오답
web-not-quite = 아쉽지만 다릅니다.
web-go-on = ‘다음’을 눌러 계속하세요.
web-try-again = 다시 풀기
web-watch-that-moment = 그 순간 보기
web-look-around = 직접 살펴보기
web-your-answer = 내 답
web-check = 확인하기
web-round-of = { $round } / { $rounds }
web-drop-here = 여기에 놓으세요
web-loop-done = 루프를 끝까지 돌렸습니다
web-loop-score = { $rounds }번 중 { $right }번을 한 번에 맞혔습니다.
web-ask-print = 다음과 같이 출력되려면 코드를 어떻게 바꿔야 할까요?
web-fix-note = 여기서는 코드를 고칠 수 없습니다. 어떻게 바꿀지 생각해 본 뒤 모범 답안과 비교해 보세요.
web-hint = 힌트
web-hint-number = 힌트 { $number } / { $hints }
web-show-solution = 모범 답안 보기
web-hide-solution = 모범 답안 숨기기
web-the-solution = 모범 답안
web-solution-note = 표시된 행이 새로 쓰거나 바꾸거나 옮긴 부분입니다.

## 레슨의 끝

web-lesson-solved = ✓ 레슨 완료
web-puzzle-solved = ✓ 문제 완료
web-questions-left = 아직 풀지 않은 질문: { $count }개
web-takeaway = 기억하세요
web-try-puzzle = 문제로 확인하기: { $title }
web-next-lesson = 다음 레슨: { $title }
web-next-puzzle = 다음 문제: { $title }
web-start-again = 처음부터 다시 보기
web-back-to-lesson = 레슨으로 돌아가기
web-open-question = { $page }쪽의 질문

## 목차

web-contents = 목차
web-done = 완료
web-done-of = { $all }개 중 { $done }개 완료
web-start = 시작하기
web-continue = 이어서 하기: { $title }
web-puzzle = 문제
web-puzzles = 연습 문제
web-core = 핵심
web-core-note = ‘핵심’ 표시가 있는 레슨만 따라가면 빠르게 마칠 수 있습니다. 질문을 모두 풀면 체크 표시가 붙습니다.

## 숙제

web-homework-intro = 차례로 푼 뒤 결과를 저장해서 그 파일을 제출하세요. 파일에는 질문마다 처음 낸 답이 담깁니다.
web-practice-note = 시험이 아니라 연습입니다. 정답이 이 파일 안에 들어 있습니다.
web-not-kept = 이 브라우저에서는 진행 상황이 보관되지 않습니다. 페이지를 닫거나 새로 고치기 전에 결과를 저장하세요.
web-summary = 결과
web-to-summary = 결과 확인하고 저장하기
web-score = 질문 { $all }개 중 { $right }개를 한 번에 맞혔습니다
web-all-answered = ✓ 모든 질문에 답했습니다
web-unanswered = 아직 답하지 않은 질문: { $count }개
web-unread = 아직 끝까지 보지 않음(여기서는 채점되지 않습니다): { $title }
web-first-answer = 처음 낸 답: { $text }
web-not-answered = 아직 답하지 않았습니다
web-your-name = 이름
web-save-results = 결과 저장
web-name-needed = 누구의 결과인지 선생님이 알 수 있도록 이름을 먼저 입력하세요.
web-saved = 다운로드 폴더에 있는 이 파일을 제출하세요: { $file }
web-no-file = 파일이 저장되지 않았나요?
web-copy-instead = 아래 내용을 복사해 텍스트 파일에 붙여 넣고, 이 이름으로 저장하세요: { $file }
web-someone-else = 다른 사람의 답인가요?
web-start-over-note = 여럿이 쓰는 컴퓨터라면, 이 브라우저에 보관된 이 숙제의 이름과 답을 지울 수 있습니다.
web-start-over = 지우고 새로 시작하기
